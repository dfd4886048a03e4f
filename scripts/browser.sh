#!/bin/sh
# Makes sure that there is a browser and, on Debian, a Chinese font. It installs
# them where it can, and otherwise says what to install.
set -eu

has_browser() {
	[ -n "${SAMESHELF_BROWSER:-}" ] && return
	for name in chromium-headless-shell chrome-headless-shell chromium chromium-browser google-chrome google-chrome-stable microsoft-edge; do
		command -v "$name" >/dev/null && return
	done
	[ -d "/Applications/Google Chrome.app" ] || [ -d /Applications/Chromium.app ] || [ -d "/Applications/Microsoft Edge.app" ]
}

missing=
has_browser || missing=chromium-headless-shell
if [ -f /etc/debian_version ] && ! dpkg -s fonts-noto-cjk >/dev/null 2>&1; then
	missing="$missing fonts-noto-cjk"
fi
[ -z "$missing" ] && exit

if [ -f /etc/debian_version ] && { [ "$(id -u)" = 0 ] || sudo -n true 2>/dev/null; }; then
	[ "$(id -u)" = 0 ] && as_root=env || as_root="sudo env"
	$as_root apt-get update -q
	# shellcheck disable=SC2086
	$as_root DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends $missing
elif has_browser; then
	echo "For Chinese text in screenshots: sudo apt-get install fonts-noto-cjk" >&2
else
	echo "Install Chrome, Chromium or Edge. On Debian: sudo apt-get install chromium-headless-shell fonts-noto-cjk" >&2
	exit 1
fi
