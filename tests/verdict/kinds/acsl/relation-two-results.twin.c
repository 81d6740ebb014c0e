// Corrected: each function reads only its argument.
/*@ assigns \nothing; */
long now(int x) { return x; }

int last_error(void) { return 0; }
int ticked(int x) { return 1; }
int terminal(int x) { return x < 3; }
int device(int x) { return 7; }

/*@ assigns \nothing; */
unsigned counter(void) { return 1; }

/*@ relational \forall int a; \callpure(now, a) == \callpure(now, a);
    relational \callpure(last_error) == \callpure(last_error);
    relational \callpure(counter) == \callpure(counter);
    relational same_clock: \forall int a, b; \callpure(ticked, a) == \callpure(ticked, b);
    relational same_terminal: \forall int a, b; a == b ==> \callpure(terminal, a) == \callpure(terminal, b);
    relational same_sample: \forall int a, b; \callpure(device, a) == \callpure(device, b); */
