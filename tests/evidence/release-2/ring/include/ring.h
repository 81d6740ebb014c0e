/*@ requires 0 <= at <= LAST;
    assigns \nothing;
    ensures \result == (at == LAST ? 0 : at + 1); */
int advance(int at);
