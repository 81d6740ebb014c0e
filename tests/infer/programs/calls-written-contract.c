/*@ requires 0 <= x <= 10000;
    assigns \nothing;
    ensures \result >= x && \result <= x + 10; */
int pad(int x) { return x + x % 10; }

int pad_twice(int x) { return pad(pad(x)); }

/*@ requires 0 <= x <= 100;
    ensures x <= \result <= x + 20; */
int entry(int x) { return pad_twice(x); }
