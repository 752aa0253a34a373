#!/bin/sh
# Do you see this text? Close it, right-click the file, and choose "Run as a Program".
# Apareceu este texto? Feche, clique com o botão direito no arquivo e escolha "Executar como programa".
# Bạn thấy những dòng này? Hãy đóng lại, nhấp chuột phải vào tệp và chọn "Chạy như chương trình".

this=$(readlink -f "$0" 2>/dev/null) || this=$0
case $this in /*) ;; *) this=$PWD/$this ;; esac
checkout=${this%/*}

# A file manager may give it no window, and then nobody would see the progress or a failure.
if [ $# = 0 ] && [ ! -t 0 ] && [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ] &&
    [ -z "$REFEREE_NO_WINDOW_YET" ] && REFEREE_NO_WINDOW_YET=$(mktemp); then
    export REFEREE_NO_WINDOW_YET
    for terminal in xdg-terminal-exec "gnome-terminal --" "ptyxis --" "kgx --" "konsole -e" \
        "xfce4-terminal -x" "mate-terminal -x" "x-terminal-emulator -e" "xterm -e"; do
        # A terminal also fails when its window is closed, and then no other should open.
        if $terminal /bin/sh "$this" 2>/dev/null || [ ! -e "$REFEREE_NO_WINDOW_YET" ]; then
            exit 0
        fi
    done
fi
[ -z "$REFEREE_NO_WINDOW_YET" ] || rm -f "$REFEREE_NO_WINDOW_YET"

if [ ! -f "$checkout/launcher/start.sh" ]; then
    echo "Extract the whole ZIP file first, and open this file in the new folder."
    echo "Extraia todo o arquivo ZIP primeiro e abra este arquivo na nova pasta."
    echo "Hãy giải nén toàn bộ tệp ZIP trước, rồi mở tệp này trong thư mục mới."
    [ ! -t 0 ] || read -r _
    exit 1
fi
exec /bin/sh "$checkout/launcher/start.sh" "$@"
