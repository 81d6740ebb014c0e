// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: SLOTS is an int, so a negative i passes the test and indexes before the table.
enum { SLOTS = 6 };
int table[SLOTS];
/*@ assigns \nothing;
    ensures 0 <= i < SLOTS ==> \result == table[i];
    ensures !(0 <= i < SLOTS) ==> \result == 0; */
int get(int i) { if (i < SLOTS) return table[i]; return 0; }
