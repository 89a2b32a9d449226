// The bundle's bin/iriseval. It starts the real program with the bundle's own loader and libraries, and sets
// nothing that other programs would inherit.
#define _GNU_SOURCE
#include <err.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char* joined(const char* first, const char* second) {
  char* both = NULL;
  if (asprintf(&both, "%s%s", first, second) < 0) err(2, NULL);
  return both;
}

int main(int count, char** arguments) {
  char* self = realpath("/proc/self/exe", NULL);
  if (self == NULL) err(2, "/proc/self/exe");
  const char* top = dirname(dirname(self));
  // $ORIGIN, because the loader would split a real path at each colon. The user's own path may lead to MPI.
  const char* theirs = getenv("LD_LIBRARY_PATH");
  char* search = "$ORIGIN/../../runtime";
  if (theirs != NULL && *theirs != 0) search = joined(joined(search, ":"), theirs);

  char* start[] = {joined(top, "/runtime/ld.so"),        "--library-path", search, "--preload", "start.so",
                   joined(top, "/lib/iriseval/iriseval")};
  const size_t length = sizeof start / sizeof *start;
  char* command[length + count];
  for (size_t i = 0; i < length + count; ++i) command[i] = i < length ? start[i] : arguments[i - length + 1];
  execv(command[0], command);
  err(2,
      "cannot start. Unpack the whole archive, and link to bin/iriseval instead of copying it.\n"
      "无法启动。请完整解压离线包；bin/iriseval 可以建立链接，但不能单独复制。\n%s",
      start[0]);
}
