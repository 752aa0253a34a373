// Each part of the page that all games share keeps its own phrases, by language.

import eveningEn from "./evening/words/en.js";
import eveningPt from "./evening/words/pt.js";
import eveningVi from "./evening/words/vi.js";
import homeEn from "./home/words/en.js";
import homePt from "./home/words/pt.js";
import homeVi from "./home/words/vi.js";
import pairingEn from "./pairing/words/en.js";
import pairingPt from "./pairing/words/pt.js";
import pairingVi from "./pairing/words/vi.js";
import phoneEn from "./phone/words/en.js";
import phonePt from "./phone/words/pt.js";
import phoneVi from "./phone/words/vi.js";
import voiceEn from "./voice/words/en.js";
import voicePt from "./voice/words/pt.js";
import voiceVi from "./voice/words/vi.js";
import replayEn from "./replay/words/en.js";
import replayPt from "./replay/words/pt.js";
import replayVi from "./replay/words/vi.js";

export const PHRASES = [
  { en: eveningEn, pt: eveningPt, vi: eveningVi },
  { en: homeEn, pt: homePt, vi: homeVi },
  { en: pairingEn, pt: pairingPt, vi: pairingVi },
  { en: phoneEn, pt: phonePt, vi: phoneVi },
  { en: voiceEn, pt: voicePt, vi: voiceVi },
  { en: replayEn, pt: replayPt, vi: replayVi },
];
