// expect: safe
// flags: --level safety
// twin: WRONG
// fails: last_cell first_of_stack
// With WRONG, each returns another cell than its logic function names. WP's axiom on the type of that function proved both.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
struct stack { int *cells; unsigned size; };

/*@ logic int last(int *a, integer n) = a[n - 1];
    logic int top(struct stack *s) = s->cells[s->size - 1];
    predicate is_stack(struct stack *s) = \valid(s) && 0 < s->size && \valid(s->cells + (0 .. s->size - 1)); */

/*@ requires \valid(a + (0 .. n - 1)) && n > 0; assigns \nothing; ensures \result == last(a, n); */
int last_cell(int *a, int n) { return a[EITHER(n - 1, 0)]; }

/*@ requires is_stack(s); assigns \nothing; ensures \result == top(s); */
int first_of_stack(struct stack *s) { return s->cells[EITHER(s->size - 1, 0)]; }
