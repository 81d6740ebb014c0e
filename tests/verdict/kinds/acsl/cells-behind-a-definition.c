// expect: safe
// flags: --level safety
// twin: WRONG
// fails: push
// With WRONG, the capacity has a wider type than the size, so that the size can wrap around to 0.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
struct stack { unsigned size; EITHER(unsigned, unsigned long long) capacity; };
/*@ logic integer capacity(struct stack *s) = s->capacity;
    predicate has_room(struct stack *s) = \valid(s) && s->size < capacity(s); */

/*@ requires has_room(s); assigns s->size; ensures s->size > 0; */
void push(struct stack *s) { s->size++; }
