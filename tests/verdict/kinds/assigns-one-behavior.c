// expect: UNCONSTRAINED_ASSIGNS
int mode;
/*@ behavior on: assumes c; assigns mode; ensures mode == 1;
    behavior off: assumes !c; assigns mode;
    complete behaviors; */
void set(int c) { mode = c ? 1 : 99; }
