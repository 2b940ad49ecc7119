// Connects to HOST PORT as most C programs do.
#include <netdb.h>
#include <sys/socket.h>

int main(int count, char **words) {
    struct addrinfo wanted = {.ai_socktype = SOCK_STREAM}, *found;
    if (count != 3 || getaddrinfo(words[1], words[2], &wanted, &found) != 0) {
        return 1;
    }
    for (; found; found = found->ai_next) {
        if (connect(socket(found->ai_family, SOCK_STREAM, 0), found->ai_addr, found->ai_addrlen) == 0) {
            return 0;
        }
    }
    return 1;
}
