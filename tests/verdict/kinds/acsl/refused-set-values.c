// expect: UNSUPPORTED_CONSTRUCT
// says: a set as a value is not modelled
// fails: in_named_set
// fails: set_as_argument
// fails: empty_intersection
/*@ logic set<integer> Small = {1, 2};
    predicate holds(integer x, set<integer> s) = x \in s; */

/*@ assigns \nothing; ensures \result \in Small; */
int in_named_set(void) { return 1; }

/*@ assigns \nothing; ensures holds(\result, {1, 2}); */
int set_as_argument(void) { return 1; }

/*@ assigns \nothing; ensures \result == 1 && \inter({\result}, {2}) == \empty; */
int empty_intersection(void) { return 1; }
