// A manager of memory pages. Each page in use belongs to one security level, and each caller runs at one.
#include <stddef.h>
#include <string.h>

#define PAGES 4
#define SIZE 8
#define TOP 2

enum state { FREE, USED };

struct page {
  enum state state;
  unsigned level;
  unsigned pins;
  char data[SIZE];
};

struct page *pages;
unsigned clearance;

/*@ meta \macro, \name(\each_page), \arg_nb(2), \forall integer n; 0 <= n < PAGES ==> \let \param_1 = pages + n; \param_2;
    meta \macro, \name(bytes), \arg_nb(1), &\param_1->data[0 .. SIZE - 1];

    meta \prop, \name(table), \targets(\ALL), \context(\precond),
      \valid(pages + (0 .. PAGES - 1)) && \separated(pages + (0 .. PAGES - 1), &pages, &clearance);

    meta \prop, \name(confidentiality), \targets(\ALL), \context(\reading),
      \each_page(p, p->state != USED || p->level > clearance ==> \separated(\read, bytes(p)));

    meta \prop, \name(integrity), \targets(\ALL), \context(\writing),
      \each_page(p, p->state != USED || p->level != clearance ==> \separated(\written, bytes(p)));

    meta \prop, \name(levels_stay), \targets(\ALL), \context(\writing),
      \each_page(p, p->state == USED ==> \separated(\written, &p->level));

    meta \prop, \name(pins_hold), \targets(\ALL), \context(\writing),
      \each_page(p, p->state == USED && p->pins > 0 ==> \separated(\written, &p->state));

    meta \prop, \name(clearance_stays), \targets(\diff(\ALL, step_down)), \context(\writing),
      \separated(\written, &clearance);
*/

/*@ predicate is_outside(char *buffer) =
      \valid(buffer + (0 .. SIZE - 1)) && \base_addr(buffer) != \base_addr(pages)
      && \separated(buffer + (0 .. SIZE - 1), &pages, &clearance); */

/*@ assigns \nothing;
    ensures \result != 0 <==> 0 <= id < PAGES && pages[id].state == USED; */
static int is_used(int id) {
  return 0 <= id && id < PAGES && pages[id].state == USED;
}

/*@ assigns \nothing;
    ensures \result != 0 <==> 0 <= id < PAGES && pages[id].state == USED && pages[id].level <= clearance; */
static int may_read(int id) {
  return is_used(id) && pages[id].level <= clearance;
}

/*@ assigns \nothing;
    ensures \result != 0 <==> 0 <= id < PAGES && pages[id].state == USED && pages[id].level == clearance; */
static int may_write(int id) {
  return is_used(id) && pages[id].level == clearance;
}

// The page is wiped only once it is the caller's.
int page_take(void) {
  /*@ loop invariant 0 <= id <= PAGES;
      loop assigns id;
      loop variant PAGES - id; */
  for (int id = 0; id < PAGES; id++) {
    if (pages[id].state == FREE) {
      pages[id].level = clearance;
      pages[id].pins = 0;
      pages[id].state = USED;
      memset(pages[id].data, 0, SIZE);
      return id;
    }
  }
  return -1;
}

int page_release(int id) {
  if (!may_write(id) || pages[id].pins > 0) return -1;
  memset(pages[id].data, 0, SIZE);
  pages[id].state = FREE;
  return 0;
}

int page_pin(int id) {
  if (!may_read(id) || pages[id].pins >= 100) return -1;
  pages[id].pins++;
  return 0;
}

int page_unpin(int id) {
  if (!may_read(id) || pages[id].pins == 0) return -1;
  pages[id].pins--;
  return 0;
}

/*@ requires is_outside(buffer); */
int page_read(int id, char *buffer) {
  if (id < 0 || id >= PAGES) return -1;
  if (pages[id].state != USED || pages[id].level > clearance) return -1;
  memcpy(buffer, pages[id].data, SIZE);
  return 0;
}

/*@ requires is_outside(buffer); */
int page_write(int id, char *buffer) {
  if (id < 0 || id >= PAGES) return -1;
  if (pages[id].state != USED || pages[id].level != clearance) return -1;
  memcpy(pages[id].data, buffer, SIZE);
  return 0;
}

int page_peek(int id, int offset) {
  if (offset < 0 || offset >= SIZE || !may_read(id)) return -1;
  return pages[id].data[offset];
}

int page_poke(int id, int offset, char byte) {
  if (offset < 0 || offset >= SIZE || !may_write(id)) return -1;
  pages[id].data[offset] = byte;
  return 0;
}

// Data moves up to the caller's level, and never down.
int page_copy(int to, int from) {
  if (!is_used(to) || !is_used(from) || to == from) return -1;
  if (pages[to].level != clearance || pages[from].level > clearance) return -1;
  memcpy(pages[to].data, pages[from].data, SIZE);
  return 0;
}

int page_find(int id, char byte) {
  if (!is_used(id) || pages[id].level > clearance) return -1;
  /*@ loop invariant 0 <= offset <= SIZE;
      loop assigns offset;
      loop variant SIZE - offset; */
  for (int offset = 0; offset < SIZE; offset++) {
    if (pages[id].data[offset] == byte) return offset;
  }
  return -1;
}

// The first page that the caller may see and that starts with the byte.
int page_search(char byte) {
  /*@ loop invariant 0 <= id <= PAGES;
      loop assigns id;
      loop variant PAGES - id; */
  for (int id = 0; id < PAGES; id++) {
    if (pages[id].state == USED && pages[id].level <= clearance && pages[id].data[0] == byte) return id;
  }
  return -1;
}

int pages_free(void) {
  int count = 0;
  /*@ loop invariant 0 <= count <= id <= PAGES;
      loop assigns id, count;
      loop variant PAGES - id; */
  for (int id = 0; id < PAGES; id++) {
    if (pages[id].state == FREE) count++;
  }
  return count;
}

// A caller can give clearance up, and never gain it.
int step_down(unsigned level) {
  if (level > clearance || level > TOP) return -1;
  clearance = level;
  return 0;
}
