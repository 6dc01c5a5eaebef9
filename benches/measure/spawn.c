// spawn TIMES PROGRAM INPUT…: runs the program on each input, that many times over.
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>

int main(int argc, char **argv) {
    char *arguments[] = {argv[2], NULL}, *environment[] = {NULL};
    for (int times = atoi(argv[1]); times > 0; times--) {
        for (int input = 3; input < argc; input++) {
            posix_spawn_file_actions_t streams;
            posix_spawn_file_actions_init(&streams);
            posix_spawn_file_actions_addopen(&streams, 0, argv[input], O_RDONLY, 0);
            posix_spawn_file_actions_addopen(&streams, 1, "/dev/null", O_WRONLY, 0);
            pid_t child;
            int status;
            if (posix_spawn(&child, argv[2], &streams, NULL, arguments, environment) != 0 ||
                waitpid(child, &status, 0) != child || status != 0)
                return 1;
            posix_spawn_file_actions_destroy(&streams);
        }
    }
}
