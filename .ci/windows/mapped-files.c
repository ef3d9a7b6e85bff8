// With LD_PRELOAD, gives Linux the rule of Windows that Wine lacks: while any process maps a file,
// nobody can delete it or rename another file over it.
//
// Mapping a file takes a shared flock on it. That lock belongs to the open file, which a mapping
// keeps alive after its descriptor is closed, so the kernel drops it with the last munmap or with
// the process. The JDK's own file locks are of the fcntl kind, and never meet it.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

void *mmap(void *address, size_t length, int protection, int flags, int fd, off_t offset) {
  if (fd >= 0 && (flags & MAP_SHARED)) {
    while (flock(fd, LOCK_SH) != 0 && errno == EINTR) {
    }
  }
  return (void *)syscall(SYS_mmap, address, length, protection, flags, fd, offset);
}

void *mmap64(void *, size_t, int, int, int, off64_t) __attribute__((alias("mmap")));

static bool refuses(int folder, const char *name) {
  struct stat status;
  // An empty file cannot be mapped, and closing a lock file would drop this process's locks.
  if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISREG(status.st_mode) ||
      status.st_size == 0) {
    return false;
  }
  int probe = openat(folder, name, O_RDONLY | O_CLOEXEC);
  if (probe < 0) {
    return false;
  }
  bool mapped = flock(probe, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  close(probe);
  errno = EACCES;
  return mapped;
}

int unlinkat(int folder, const char *name, int flags) {
  return refuses(folder, name) ? -1 : syscall(SYS_unlinkat, folder, name, flags);
}

int unlink(const char *path) { return unlinkat(AT_FDCWD, path, 0); }

int remove(const char *path) {
  int result = unlink(path);
  return result != 0 && errno == EISDIR ? rmdir(path) : result;
}

int renameat(int from_folder, const char *from, int to_folder, const char *to) {
  return refuses(to_folder, to) ? -1 : syscall(SYS_renameat2, from_folder, from, to_folder, to, 0);
}

int rename(const char *from, const char *to) { return renameat(AT_FDCWD, from, AT_FDCWD, to); }
