type anchor = { stmt_id : int option; line : int option; loop : int option; loops : int option; key : string option }
type clause = { kind : Clause_kind.t; acsl : string; name : string option }
type variable = { name : string; typ : string }

type ghost_step =
  | Declare of variable * string
  | Assign of { target : string; value : string }
  | Assign_in_else of { target : string; value : string }
  | Call_ghost of { callee : string; arguments : string }
  | Put_label of string

type ghost_loop = {
  counter : variable;
  init : string;
  stop : string;
  step : string;
  clauses : clause list;
  assertion : clause option;
}

type lemma_function = { name : string; parameter : variable; contract : clause list }

type content =
  | In_contract of clause * string option
  | New_behavior of { name : string; assumes : string list }
  | Coverage of Clause_kind.t * string list
  | At_stmt of anchor * clause
  | Logic of string
  | Ghost_global of variable * string option
  | Ghost_formal of variable * string
  | Ghost_stmt of anchor * ghost_step
  | Ghost_loop of anchor * ghost_loop
  | Ghost_lemma_function of lemma_function

type t = { label : string; owner : string; content : content; is_inferred : bool }

let is_anchored entry = match entry.content with At_stmt _ | Ghost_stmt _ | Ghost_loop _ -> true | _ -> false
