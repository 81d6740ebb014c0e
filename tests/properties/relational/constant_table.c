// A constant is the same in each copy of the state.
// says: weigh
#ifndef BROKEN
const
#endif
int weights[2] = {3, 5};

/*@ assigns \nothing; */
int weigh(int heavy) { return weights[heavy != 0]; }
/*@ relational \forall int h; \callset(\call(weigh, h, a), \call(weigh, h, b)) ==> \callresult(a) == \callresult(b); */ // fails
