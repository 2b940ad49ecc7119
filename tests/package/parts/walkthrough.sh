# Follows the numbered steps of install.md word for word, as a user with sudo.

must useradd --create-home --shell /bin/bash newcomer
echo 'newcomer ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/newcomer
echo 'APT::Get::Assume-Yes "true";' >/etc/apt/apt.conf.d/yes
cp /mnt/dist/*.deb /home/newcomer

# step HEADING: all of its commands succeed. Their output is kept in /mnt/step-N.
step() {
    local commands
    commands=$(commands_under "$1")
    [ -n "$commands" ] && timeout 900 su --login newcomer -c "cd trial 2>/dev/null; set -eo pipefail; $commands" 2>&1 |
        tee "/mnt/step-${1%%.*}"
    [ "${PIPESTATUS[0]}" = 0 ]
}

check "installs" says monitor step '1. Install'
check "records an agent" says 'exec.*/usr/bin/date' step '2. Run an agent in monitor mode'
check "learns" says 'rule: learned-' step '3. Learn'
must rm /home/newcomer/trial/notes.txt
check "enforces" step '4. Enforce'
check "and honest work goes on" [ -s /home/newcomer/trial/notes.txt ]
check "refuses the page's command" says learned- step '5. Trigger a denial'
check "the site served the trap" says 'GET /trap' journalctl --unit=trial-site
check "and got nothing" not says 'POST /collect' journalctl --unit=trial-site
check "the alert fires" says '"agent":"helper".*"state":"firing"' step '6. See the alert fire'
must systemctl stop prometheus
check "explains it, back to the page" says 'Run: .*curl' step '7. Explain it'
check "uninstalls" step '8. Uninstall'
check "nothing stays attached" eventually nothing_is_attached
