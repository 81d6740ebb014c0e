open Cil_types

type t =
  | Dereference of exp
  | Load_pointer of exp
  | Store of lval * exp option
  | Difference of exp * exp * exp
  | Ordering of exp * exp
  | Equality of exp * exp
  | Call of Compat.call
  | Return of exp option

let is_pointer e = Layout.is_pointer (Cil.typeOf e)

let is_data_address e = is_pointer (Cil.stripCasts e) && not (Calls.is_function_pointer e)

let of_binary e (op : binop) a b =
  match op with
  (* WP compares two addresses that became integers as it does the pointers. *)
  | (Eq | Ne) when (not (is_pointer a)) && List.for_all is_data_address [ a; b ] ->
    Some (Equality (Cil.stripCasts a, Cil.stripCasts b))
  | _ when not (is_pointer a && is_pointer b) -> None
  | MinusPP -> Some (Difference (e, a, b))
  | Lt | Le | Gt | Ge -> Some (Ordering (a, b))
  | Eq | Ne -> Some (Equality (a, b))
  | PlusA | PlusPI | MinusA | MinusPI | Mult | Div | Mod | Shiftlt | Shiftrt | BAnd | BXor | BOr | LAnd | LOr -> None

(* [&*p] evaluates no [*] (C17 6.5.3.2p3). *)
let designated e =
  match e.enode with AddrOf (Mem _, NoOffset) -> None | Lval lval | AddrOf lval | StartOf lval -> Some lval | _ -> None

let of_stmt stmt =
  let evaluated = Stmts.evaluated stmt and stores = Calls.stores stmt and once = Basics.unique_by Show.exp in
  let pointer = function Mem e, _ when not (Calls.is_function_pointer e) -> Some e | _ -> None in
  let pointers = List.filter_map pointer (List.map fst stores @ List.filter_map designated evaluated) in
  let is_load e = match e.enode with Lval _ -> is_pointer e | _ -> false in
  let binary e = match e.enode with BinOp (op, a, b, _) -> of_binary e op a b | _ -> None in
  List.map (fun e -> Dereference e) (once pointers)
  @ List.map (fun e -> Load_pointer e) (once (List.filter is_load evaluated))
  @ List.filter_map binary evaluated
  @ List.map (fun (lval, value) -> Store (lval, value)) stores
  @ List.map (fun call -> Call call) (Option.to_list (Calls.of_stmt stmt))
  @ match stmt.skind with Return (value, _) -> [ Return value ] | _ -> []
