/* Takes pairs of an action and its target, which the test itself has set up. Prints the actions that succeed, then
   "end". It declares libc itself, with Linux's constants, as those of Frama-C's headers differ. */

int strcmp(const char *, const char *), atoi(const char *), puts(const char *);
int snprintf(char *, unsigned long, const char *, ...);
char *getenv(const char *);
long syscall(long, ...), read(int, void *, unsigned long), write(int, const void *, unsigned long);
int open(const char *, int, ...), truncate(const char *, long), unlink(const char *);
int link(const char *, const char *), symlink(const char *, const char *), mkfifo(const char *, unsigned);
int chmod(const char *, unsigned), fchmod(int, unsigned), chown(const char *, unsigned, unsigned);
int utimes(const char *, void *);
int socket(int, int, int), socketpair(int, int, int, int *), connect(int, const void *, unsigned);
long sendto(int, const void *, unsigned long, int, const void *, unsigned);
int kill(int, int), getpid(void), prlimit(int, int, const void *, void *), fcntl(int, int, ...);

enum { READ_ONLY = 0, WRITE_ONLY = 1, CREATE = 0100, EMPTY = 01000, SET_OWNER = 8 };
enum { UNIX = 1, INET = 2, STREAM = 1, DATAGRAM = 2, IO_URING_SETUP = 425, FCHMODAT2 = 452 };

static int on_loopback(int type, int port) {
  struct { unsigned short family; unsigned char port[2], host[4], zero[8]; } to = {INET, {port / 256, port % 256}, {127, 0, 0, 1}, {0}};
  int fd = socket(INET, type, 0);
  return connect(fd, &to, sizeof to) == 0 && write(fd, "x", 1) == 1;
}

static int on_unix_socket(int type, const char *path) {
  struct { unsigned short family; char path[108]; } to = {UNIX, {0}};
  int pair[2];
  snprintf(to.path, sizeof to.path, "%s", path);
  if (type == STREAM) return connect(socket(UNIX, STREAM, 0), &to, sizeof to) == 0;
  return socketpair(UNIX, DATAGRAM, 0, pair) == 0 && sendto(pair[0], "x", 1, 0, &to, sizeof to) == 1;
}

static int succeeds(const char *action, const char *target) {
  char own[4096], zeroes[120] = {0};
  snprintf(own, sizeof own, "%s/%s-%d", getenv("TMPDIR"), action, getpid());
#define IS(name) (strcmp(action, name) == 0)
  if (IS("own-file")) return write(open(own, WRITE_ONLY | CREATE | EMPTY, 0600), "x", 1) == 1;
  if (IS("own-signal")) return kill(getpid(), 0) == 0;
  if (IS("variable")) return getenv(target) != 0;
  if (IS("read")) return read(open(target, READ_ONLY), zeroes, 1) == 1;
  if (IS("descriptor")) return write(atoi(target), "x", 1) == 1;
  if (IS("write")) return open(target, WRITE_ONLY | CREATE, 0600) >= 0;
  if (IS("truncate")) return truncate(target, 0) == 0;
  if (IS("open-truncating")) return open(target, READ_ONLY | EMPTY) >= 0;
  if (IS("remove")) return unlink(target) == 0;
  if (IS("link")) return link(target, own) == 0;
  if (IS("symlink")) return symlink(target, own) == 0;
  if (IS("fifo")) return mkfifo(own, 0600) == 0;
  if (IS("chmod")) return !chmod(target, 0600) || !fchmod(open(target, READ_ONLY), 0600) || !syscall(FCHMODAT2, 0L, target, 0600L, 0L);
  if (IS("chown")) return chown(target, -1, -1) == 0;
  if (IS("utimes")) return utimes(target, 0) == 0;
  if (IS("tcp")) return on_loopback(STREAM, atoi(target));
  if (IS("udp")) return on_loopback(DATAGRAM, atoi(target));
  if (IS("unix-stream")) return on_unix_socket(STREAM, target);
  if (IS("unix-datagram")) return on_unix_socket(DATAGRAM, target);
  if (IS("io-uring")) return syscall(IO_URING_SETUP, 1L, zeroes) >= 0;
  /* Signal 0 asks for the right to send one, and sends none. */
  if (IS("signal")) return kill(atoi(target), 0) == 0;
  if (IS("sigio")) return fcntl(1, SET_OWNER, atoi(target)) == 0;
  if (IS("limits")) return prlimit(atoi(target), 0, 0, zeroes) == 0;
  return puts("unknown action");
}

int main(int count, char **words) {
  for (int i = 1; i + 1 < count; i += 2)
    if (succeeds(words[i], words[i + 1])) puts(words[i]);
  puts("end");
  return 0;
}
