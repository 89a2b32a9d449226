// What Debian 12's start-up code, libgcc and libstdc++ expect of glibc, and 2.17 does not do.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the names are glibc's.
#define _GNU_SOURCE
#include <link.h>
#include <stddef.h>

// "Perhaps not" is always safe.
char __libc_single_threaded = 0;

typedef void Constructor(int count, char** arguments, char** environment);
extern Constructor* __init_array_start[];
extern Constructor* __init_array_end[];

static void construct(int count, char** arguments, char** environment) {
  for (Constructor** each = __init_array_start; each != __init_array_end; ++each)
    (*each)(count, arguments, environment);
}

int __real___libc_start_main(void* program, int count, char** arguments, Constructor* start, void* end,
                             void* loader_end, void* stack);

// Before 2.34 a program had to run its own constructors.
int __wrap___libc_start_main(void* program, int count, char** arguments, Constructor* start, void* end,
                             void* loader_end, void* stack) {
  (void)start;
  return __real___libc_start_main(program, count, arguments, construct, end, loader_end, stack);
}

struct Search {
  ElfW(Addr) address;
  struct dl_find_object* found;
};

static int search_object(struct dl_phdr_info* object, size_t size, void* data) {
  (void)size;
  const struct Search* search = data;
  int holds = 0;
  *search->found = (struct dl_find_object){0};
  for (const ElfW(Phdr)* part = object->dlpi_phdr; part != object->dlpi_phdr + object->dlpi_phnum; ++part) {
    const ElfW(Addr) start = object->dlpi_addr + part->p_vaddr;
    holds |= part->p_type == PT_LOAD && search->address - start < part->p_memsz;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    if (part->p_type == PT_GNU_EH_FRAME) search->found->dlfo_eh_frame = (void*)start;
  }
  return holds;
}

// Only the unwinder calls this, for the table of frames. GCC's and Clang's tables need no data base address.
int _dl_find_object(void* address, struct dl_find_object* result) {
  struct Search search = {(ElfW(Addr))address, result};
  return dl_iterate_phdr(search_object, &search) ? 0 : -1;
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
