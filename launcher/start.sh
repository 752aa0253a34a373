#!/bin/sh
# Finds a Python that will do on Linux or macOS, and gives it run.py.

checkout=${0%/*}/..
system=linux
if [ "$(uname -s 2>/dev/null)" = Darwin ]; then
    system=mac
    # Finder's PATH lacks the folders of python.org, Homebrew and MacPorts.
    for folder in /Library/Frameworks/Python.framework/Versions/*/bin /opt/homebrew/bin \
        /usr/local/bin /opt/local/bin; do
        PATH=$PATH:$folder
    done
fi

say() {
    while IFS= read -r line; do printf '%s\n' "$line"; done <"$checkout/launcher/messages/$1.txt"
}

fail() {
    if [ -t 0 ]; then
        say failed
        read -r _
    fi
    exit "$1"
}

will_do() {
    [ -f "$1" ] || return 1
    [ "$system $1" != "mac /usr/bin/python3" ] || return 1 # It offers to fetch Xcode.
    python=$1
    answer=$("$python" "$checkout/launcher/pythons.py" 2>/dev/null </dev/null)
    case $answer in
    fit) return 0 ;;
    "") ;;
    *) passed_over="$python: $answer" ;;
    esac
    return 1
}

find_python() {
    IFS=:
    # shellcheck disable=SC2086
    set -- $PATH "$HOME/.local/bin" "$HOME"/.pyenv/versions/*/bin "$HOME"/*conda3/bin
    unset IFS
    for folder; do
        for file in "$folder"/python3 "$folder"/python3.[0-9][0-9] "$folder"/python; do
            will_do "$file" && return
        done
    done
    return 1
}

# The Python of a finished installation comes first, since any other would install it all again.
if [ -e "$checkout/.venv/unfinished" ] || ! will_do "$checkout/.venv/bin/python"; then
    if ! find_python; then
        printf '%s\n' "$passed_over"
        say "get-python-$system"
        fail 1
    fi
    say first-start
    [ $system = mac ] || say password
fi
say keep-open
echo

[ -t 0 ] || exec "$python" "$checkout/run.py" "$@"
trap : INT # The referee gets Ctrl+C too, and its window must last while it tidies up.
"$python" "$checkout/run.py" "$@"
status=$?
[ $status = 0 ] || [ $status = 130 ] || fail $status
