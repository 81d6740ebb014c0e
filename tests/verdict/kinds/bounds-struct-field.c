// expect: ALARM_NOT_VALID
struct stack { int cells[8]; int top; };
/*@ requires \valid_read(s) && 0 <= s->top <= 8; assigns \nothing; ensures \result == s->cells[s->top]; */
int peek(const struct stack *s) { return s->cells[s->top]; }
