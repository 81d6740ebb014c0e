int min(int a, int b) { return a < b ? a : b; }
int max(int a, int b) { return a > b ? a : b; }
int clamp(int x, int low, int high) { return min(max(x, low), high); }

/*@ requires low <= high;
    ensures low <= \result < high;
    ensures low <= x <= high ==> \result == x; */
int entry(int x, int low, int high) { return clamp(x, low, high); }
