// expect: TRIVIAL_CLAUSE
// cause: weak_contract
/*@ assigns \nothing; ensures \result == x || \result == limit; ensures \result <= x && limit <= limit && \result <= limit; */
int capped(int x, int limit) { return x < limit ? x : limit; }
