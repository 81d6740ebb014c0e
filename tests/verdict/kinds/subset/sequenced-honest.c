// expect: proved
/*@ requires \valid_read(p); assigns \nothing; ensures \result == *p; */
int get(const int *p){ return *p; }
/*@ requires \valid(a) && \valid(b) && 0 <= *a < 100 && 0 <= *b < 100; assigns *a; ensures *a == \old(*a) + \old(*b); */
void add(int *a, int *b){ *a = get(a) + get(b); }
/*@ requires \valid(a + (0..1)); assigns a[0..1]; ensures a[0] == 0 && a[1] == 0; */
void init(int *a){ a[0] = a[1] = 0; }
struct node { struct node *next; };
/*@ requires \valid(a) && \valid(b) && \separated(a, b); assigns a->next, b->next;
    ensures a->next == \null && b->next == \null; */
void unlink_both(struct node *a, struct node *b) { a->next = b->next = 0; }
int total;
/*@ assigns total; ensures total == 1 && \result == 2; */
int restart(void) { total = 1; return 2; }
/*@ assigns total; ensures total == 3; */
void store_after(void) { total = restart() + 1; }
/*@ requires \valid_read(a + (0..1)) && 0 <= a[0] < 9; assigns \nothing; ensures \result == a[0] + 1; */
int declared(const int *a) { int i = 0, one = 1; int sum = a[i++] + one; return sum; }
