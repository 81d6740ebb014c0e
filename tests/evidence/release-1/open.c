/*@ assigns \nothing;
    ensures at_most_a: \result <= a;
    ensures at_least_b: \result >= b; */
int smaller(int a, int b) { return a < b ? a : b; }
