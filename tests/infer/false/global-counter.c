int count;

void tick(void) { count++; }
void tick_twice(void) { tick(); tick(); }

/*@ requires 0 <= count;
    assigns count;
    ensures count == \old(count) + 3; */
void entry(void) { tick_twice(); tick(); }
