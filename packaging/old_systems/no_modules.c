// A static program must not load the system's modules, which were built for another glibc. These stand in for
// the calls that would. OpenSSL refers to the last three, but a digest uses none of them.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the names are the linker's.
#define _GNU_SOURCE
#include <netdb.h>
#include <pwd.h>
#include <stdio.h>

struct passwd* __wrap_getpwuid(uid_t user) {
  FILE* users = fopen("/etc/passwd", "re");
  if (users == NULL) return NULL;
  struct passwd* entry = fgetpwent(users);
  while (entry != NULL && entry->pw_uid != user) entry = fgetpwent(users);
  fclose(users);
  return entry;
}

void* __wrap_dlopen(void) { return NULL; }
void* __wrap_gethostbyname(void) { return NULL; }
int __wrap_getaddrinfo(void) { return EAI_FAIL; }
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
