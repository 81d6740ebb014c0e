// Functions with no body are observed too.
// says: main calls read_data: in state Out
// flags: --automaton session.ya
// others: ASSUMED_CALLEE_CONTRACT
/*@ assigns \nothing; */ void login(void);
/*@ assigns \nothing; */ void logout(void);
/*@ assigns \nothing; */ int read_data(int key);
int main(void) {
#ifndef BROKEN
  login();
#endif
  int value = read_data(1); // fails
  logout();
  return value;
}
