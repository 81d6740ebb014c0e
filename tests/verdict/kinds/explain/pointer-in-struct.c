// expect: ALARM_NOT_VALID | GOAL_NOT_VALID | PROVER_TIMEOUT
// cause: wrong
// says: [0].cells = (int[
struct stack { int *cells; int used, room; };

/*@ requires \valid(s) && 0 <= s->used <= s->room && 0 < s->room <= 50 && \valid(s->cells + (0 .. s->room - 1));
    requires \separated(s, s->cells + (0 .. s->room - 1)); */
void push(struct stack *s, int value) { s->cells[s->used] = value; }
