// expect: safe
// flags: --level safety
// twin: WRONG
// With WRONG, WP would give each cast one value, for all states and arguments.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
int *current, a, b;
/*@ logic EITHER(int, char) *view{L} = (EITHER(int, char) *)current; */

/*@ requires current == &a; assigns current; ensures EITHER(view{Pre} != view{Post}, view{Pre} == view{Post}); */
void move(void) { current = &b; }
