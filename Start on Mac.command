#!/bin/sh
# Double-click this file to start the referee. Finder runs it in Terminal.

this=$(readlink -f "$0" 2>/dev/null) || this=$0
case $this in /*) ;; *) this=$PWD/$this ;; esac
checkout=${this%/*}

if [ ! -f "$checkout/launcher/start.sh" ]; then
    echo "Extract the whole ZIP file first, and open this file in the new folder."
    echo "Extraia todo o arquivo ZIP primeiro e abra este arquivo na nova pasta."
    echo "Hãy giải nén toàn bộ tệp ZIP trước, rồi mở tệp này trong thư mục mới."
    [ ! -t 0 ] || read -r _
    exit 1
fi
exec /bin/sh "$checkout/launcher/start.sh" "$@"
