#define CAPACITY 16
struct stack { int items[CAPACITY]; int size; };

int is_full(const struct stack *s) { return s->size == CAPACITY; }
int push(struct stack *s, int value) {
  if (is_full(s)) return 0;
  s->items[s->size++] = value;
  return 1;
}
int pop(struct stack *s) { return s->items[--s->size]; }

/*@ requires \valid(s) && 0 <= s->size <= CAPACITY;
    ensures s->size == \old(s->size);
    ensures \result == value; */
int entry(struct stack *s, int value) {
  if (!push(s, value)) return -1;
  return pop(s);
}
