// expect: safe_from_entry
// flags: --level program
// with: declarations-honest-other.c
// Right: the spellings differ and the types agree. What disagrees is not used.
typedef int row[2];
struct node;
extern const row table;
extern int cells[], unused;
extern struct node *head;
extern char pool[8] __attribute__((aligned(8)));
int first(const int *const p);
inline int one(void) { return 1; }
inline int divisor(int x) { return one() + x; }

int main(void) { return head || pool[0] ? 0 : first(table) / divisor(cells[1]); }
