// Each call has its own copy of what a pointer reaches.
// says: is_solvent
struct account { int balance, pin; };

/*@ requires \valid_read(a); assigns \nothing; */
int is_solvent(const struct account *a, int limit) {
#ifdef BROKEN
  if (a->pin == 1234) return 1;
#endif
  return a->balance >= limit;
}
/*@ relational \forall struct account *a, int limit; // fails
      \callset(\call(is_solvent, a, limit, id1), \call(is_solvent, a, limit, id2)) ==>
      \at(a->balance, Pre_id1) == \at(a->balance, Pre_id2) ==> \callresult(id1) == \callresult(id2); */
