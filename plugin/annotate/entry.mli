(** One annotation of the server's journal. Its texts are still ACSL or C. *)

(** A caller names a statement by one of the first three; the last two, with [loop], find it again after an edit. *)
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
  assertion : clause option;  (** before each step *)
}

type lemma_function = { name : string; parameter : variable; contract : clause list }

type content =
  | In_contract of clause * string option  (** with its behavior *)
  | New_behavior of { name : string; assumes : string list }
  | Coverage of Clause_kind.t * string list
  | At_stmt of anchor * clause
  | Logic of string
  | Ghost_global of variable * string option  (** with its initial value *)
  | Ghost_formal of variable * string  (** after [$], [^] or this ghost formal *)
  | Ghost_stmt of anchor * ghost_step
  | Ghost_loop of anchor * ghost_loop
  | Ghost_lemma_function of lemma_function

type t = { label : string; owner : string; content : content; is_inferred : bool }

val is_anchored : t -> bool
