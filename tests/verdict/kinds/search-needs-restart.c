// expect: proved
/*@ requires n >= 0 && \valid_read(a + (0 .. n - 1)); requires \forall integer i, j; 0 <= i <= j < n ==> a[i] <= a[j];
assigns \nothing; */
int find(const int *a, int n, int key) {
	int lo = 0, hi = n - 1;
	/*@ loop invariant 0 <= lo; loop invariant hi < n; loop invariant \forall integer k; 0 <= k < n && a[k] == key ==> lo <= k <= hi; loop invariant lo <= hi+1; loop assigns lo, hi; loop variant hi - lo; */
	while (lo <= hi) {
		int mid = lo + (hi - lo) / 2;
		if (a[mid] == key) return mid;
		if (a[mid] < key) lo = mid + 1; else hi = mid - 1;
	}
	return -1;
}
