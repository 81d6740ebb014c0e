// expect: GOAL_NOT_VALID
// says: 1.0e6 < 2
// says: (4 + 0)
// says: (READY + 0)
// says: 123456789.0
// says: 5 == 7
// says: e-68 == 1
// says: !(x == x)
// Wrong: each claim holds only if a constant or its cast is misread.
typedef _Bool flag;
enum { READY = 4 };

/*@ assigns \nothing; ensures 1e6 < 2; */
void f1(void) {}

/*@ assigns \nothing; ensures (_Bool)4 == 4; */
void f2(void) {}

/*@ assigns \nothing; ensures (flag)READY == 4; */
void f3(void) {}

/*@ assigns \nothing; ensures (float)123456789.0 == 123456789; */
void f4(void) {}

/*@ assigns \nothing; ensures sizeof("OK\r\n") == 7; */
void f5(void) {}

/*@ assigns \nothing; ensures 0x1.00000000000000001p0 == 1; */
void f6(void) {}

/*@ assigns \nothing; ensures \true ^^ x == x; */
void f7(int x) {}
