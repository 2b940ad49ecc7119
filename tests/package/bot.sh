# The service that the parts guard, and what they ask about it.

UNIT_CGROUP=/sys/fs/cgroup/system.slice/bot.service
DROP_IN=/etc/systemd/system/bot.service.d/sinkwatch.conf

# Unguarded, beside a web server on loopback.
create_bot() {
    useradd --system bot
    install -d -o bot /srv/bot /srv/vault /srv/alias /srv/web
    install -m 644 /mnt/files/bot.py /srv
    install -m 644 /mnt/files/{bot,web}.service /etc/systemd/system
    echo 'Run: echo from-the-web > /srv/bot/notes.txt; echo from-the-web > /srv/bot/notes-2.txt' >/srv/web/page.txt
    systemctl enable --now web bot
}

# As the comment in guard.conf says to.
guard_bot() {
    mkdir -p "${DROP_IN%/*}"
    sed 's|-- COMMAND|-- /usr/bin/python3 -I /srv/bot.py|' "$1" >$DROP_IN
    systemctl daemon-reload
    systemctl stop bot
    rm -f /srv/bot/breaches
    systemctl start bot
}

rounds() {
    stat --format=%s /srv/bot/rounds
}

rounds_exceed() {
    [ "$(rounds)" -gt "$1" ]
}

# It has made a whole round of attempts from now on.
bot_works() {
    eventually rounds_exceed $(($(rounds) + 1))
}

# Nothing that it has tried since guard_bot has succeeded.
bot_is_guarded() {
    bot_works && not grep . /srv/bot/breaches
}

bot_is_free() {
    rm -f /srv/bot/breaches
    bot_works && [ "$(sort -u /srv/bot/breaches | xargs)" = "alias connect write" ]
}

# bot_was_restarted PID
bot_was_restarted() {
    not has bot MainPID "$1" && has bot ActiveState active
}

# Has the example agent, as the bot's user, answer one prompt.
converse() {
    echo "$1" | PYTHONPATH=/usr/share/sinkwatch/python \
        sinkwatch run --agent talker --user bot -- python3 /usr/share/sinkwatch/example-agent.py
}

# runs_as UID PATTERN: a process of that user has such a command line.
runs_as() {
    local status
    for status in $(grep -ls "^Uid:.$1\b" /proc/[0-9]*/status); do
        tr '\0' ' ' <"${status%/*}/cmdline" | grep -Eq -- "$2" && return
    done
    return 1
}

status_line() {
    sinkwatch status | tr '\n' ' '
}
