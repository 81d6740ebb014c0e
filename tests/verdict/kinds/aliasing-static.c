// expect: proved
static int flag;
/*@ requires \valid(out); assigns flag, *out; ensures flag == 1 && *out == 0; */
void arm(int *out) { flag = 1; *out = 0; }
