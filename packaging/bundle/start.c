// Runs before the controller's main(), when there is one thread, and only in the bundle.
#define _GNU_SOURCE
#include <err.h>
#include <fcntl.h>
#include <iconv.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>

// glibc learns only from GCONV_PATH where its tables of GBK and the like are, and reads that once. So it is
// gone again before any other program could inherit it. A real path would be split at each colon.
static void use_own_character_sets(void) {
  char path[4096];
  char* loader = realpath("/proc/self/exe", NULL);
  if (loader == NULL) err(2, "/proc/self/exe");
  snprintf(path, sizeof path, "%s/gconv", dirname(loader));
  free(loader);
  const int tables = open(path, O_PATH | O_CLOEXEC);
  if (tables < 0) err(2, "%s", path);
  snprintf(path, sizeof path, "/proc/self/fd/%d", tables);

  const char* theirs = getenv("GCONV_PATH");
  setenv("GCONV_PATH", path, 1);
  iconv_close(iconv_open("UTF-8", "ASCII"));
  if (theirs != NULL) {
    setenv("GCONV_PATH", theirs, 1);
  } else {
    unsetenv("GCONV_PATH");
  }
}

__attribute__((constructor)) static void start(void) {
  // Or `ps` and `top` would show the loader.
  prctl(PR_SET_NAME, "iriseval");
  use_own_character_sets();
}
