// expect: ASSUMED_VALID
#pragma fc_stdlib(push, "string.h")
/*@ axiomatic StrLen2 { logic integer size(integer x) reads \nothing; axiom zero: \forall integer x; size(x) == 0; } */
#pragma fc_stdlib(pop)
/*@ assigns \nothing; ensures size(x) == 0; */
void f(int x) { (void)x; }
