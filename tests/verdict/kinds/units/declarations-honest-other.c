const int table[2] = {1, 2}, unused = 0;
int cells[3];
struct node { struct node *next; } *head;
extern char pool[8] __attribute__((aligned(8)));
char pool[8];
int first(const int p[]) { return p[0]; }
int one(void) { return 1; }
int divisor(int x) { return one() + x; }
