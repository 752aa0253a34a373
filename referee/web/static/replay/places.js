// What is open over the page is kept in the address, so that the browser's Back and Reload work.

export const [SHELF, NEW_VIDEO, VIDEO] = [{ shelf: 1 }, { film: 1 }, { video: 1 }];

const hashOf = (where) => `#${new URLSearchParams(where)}`;

export const place = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
export const go = (where) => location.assign(hashOf(where));
export const goInstead = (where) => location.replace(hashOf(where));

// Notes where the screen has got to, without drawing it again.
export const stay = (where) => history.replaceState(null, "", hashOf(where));
