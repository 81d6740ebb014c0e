// Wrong: the index is that of the assertion's own state.
int a[3] = {1, 2, 3}, i;
void f(void) { i = 2; a[0] = 9; /*@ assert \at(a[\at(i, Here)], Pre) == 1; */ }
int main(void) { f(); return 0; }
