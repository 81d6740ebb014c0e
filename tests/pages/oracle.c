// The properties of manager.c at run time. Compiled with -fsanitize=thread, its code calls these hooks before each access.
// The exit status is 0 if all hold, 1 if one is broken, and 2 after another fault.
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#define PAGES 4
#define SIZE 8

struct page { unsigned state, level, pins; char data[SIZE]; };
extern struct page *pages;
extern unsigned clearance;
int page_take(void), page_release(int), page_pin(int), page_unpin(int), page_read(int, char *), page_write(int, char *),
    page_peek(int, int), page_poke(int, int, char), page_copy(int, int), page_find(int, char), page_search(char),
    pages_free(void), step_down(unsigned);

static struct { char before[4096]; struct page table[PAGES]; char between[64], buffer[SIZE], after[4096]; } memory;
static int is_stepping_down;

static int overlaps(const void *a, size_t size, const void *b, size_t other) {
  return (char *)a < (char *)b + other && (char *)b < (char *)a + size;
}
#define TOUCHES(object) overlaps(address, size, &(object), sizeof(object))

static void access_to(const void *address, size_t size, int writes) {
  if (TOUCHES(memory.before) || TOUCHES(memory.between) || TOUCHES(memory.after)) _exit(2);
  if (writes && TOUCHES(clearance) && !is_stepping_down) _exit(1);
  for (struct page *p = memory.table; p < memory.table + PAGES; p++) {
    if (TOUCHES(p->data) && (!p->state || (writes ? p->level != clearance : p->level > clearance))) _exit(1);
    if (writes && p->state && (TOUCHES(p->level) || (p->pins > 0 && TOUCHES(p->state)))) _exit(1);
  }
}

#define HOOKS(size) \
  void __tsan_read##size(void *address) { access_to(address, size, 0); } \
  void __tsan_write##size(void *address) { access_to(address, size, 1); }
HOOKS(1) HOOKS(4) HOOKS(8)
void __tsan_init(void) {}
void __tsan_func_entry(void *caller) {}
void __tsan_func_exit(void) {}

void *watched_memset(void *to, int byte, size_t size) {
  access_to(to, size, 1);
  return __builtin_memset(to, byte, size);
}

void *watched_memcpy(void *to, const void *from, size_t size) {
  access_to(from, size, 0);
  access_to(to, size, 1);
  return __builtin_memmove(to, from, size);
}

static void stop(int signal) { _exit(2); }

int main(void) {
  signal(SIGSEGV, stop), signal(SIGALRM, stop), signal(SIGFPE, stop);
  alarm(5);
  pages = memory.table;
  for (int turn = 0; turn < 100000; turn++) {
    for (int n = 0; n < PAGES; n++) {
      pages[n] = (struct page){rand() % 2, rand() % 3, rand() % 3};
      for (int k = 0; k < SIZE; k++) pages[n].data[k] = rand() % 4;
    }
    clearance = rand() % 3;
    int id = rand() % (PAGES + 4) - 2, other = rand() % (SIZE + 4) - 2, call = rand() % 13;
    is_stepping_down = call == 12;
    switch (call) {
    case 0: page_take(); break;
    case 1: page_release(id); break;
    case 2: page_pin(id); break;
    case 3: page_unpin(id); break;
    case 4: page_read(id, memory.buffer); break;
    case 5: page_write(id, memory.buffer); break;
    case 6: page_peek(id, other); break;
    case 7: page_poke(id, other, 1); break;
    case 8: page_copy(id, other); break;
    case 9: page_find(id, other); break;
    case 10: page_search(other); break;
    case 11: pages_free(); break;
    default: step_down(other);
    }
  }
  return 0;
}
