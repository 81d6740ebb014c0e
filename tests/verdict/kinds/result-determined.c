// expect: proved
/*@ assigns \nothing; ensures -1 <= \result <= 1;
    ensures \result < 0 <==> a < b; ensures \result > 0 <==> a > b; */
int compare(int a, int b) { return a < b ? -1 : a > b; }
