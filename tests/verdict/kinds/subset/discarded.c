// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|ALARM_NOT_VALID|PROPERTY_DISPROVED
// flags: --want wp
// says: cast_to_void
// says: with_effect
// says: left_of_comma
// says: folded_away
// says: empty_branch
// says: in_arm
// says: whole_structure
// says: conversion
// Wrong: each unused value has a runtime error.
/*@ assigns \nothing; */
void cast_to_void(int a, int b){ (void)(a / b); }
struct pair { int x, y; };
/*@ assigns \nothing; */
void with_effect(int *p) { *p++; }
/*@ assigns \nothing; ensures \result == 0; */
int left_of_comma(int a, int b) { return (a / b, 0); }
/*@ assigns \nothing; ensures \result == 0; */
int folded_away(int *p) { _Bool none = *p & 0; return none; }
/*@ assigns \nothing; */
void empty_branch(int a) { if (a + 1) (void)a; }
/*@ assigns \nothing; */
void in_arm(int a, int b) { a ? (void)(a << b) : (void)0; }
/*@ assigns \nothing; */
void whole_structure(struct pair *p) { (void)({ *p; }); }
/*@ assigns \nothing; */
void conversion(double d) { (void)(int)d; }
