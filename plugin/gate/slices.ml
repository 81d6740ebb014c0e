open Cil_types

type statement = {
  id : int;
  place : Place.t option;
  values : string;
  addresses : string;
  claims : string;
  deep : string;
  callees : string list;
}

type t = { name : string; statements : statement list; result : string; whole : string; callers : string }

(* The nodes of the dependence graph. *)
type node =
  | Values of stmt
  | Addresses of stmt
  | Claims of stmt
  | Taken of stmt * stmt  (** a branch, towards this successor *)
  | Before of stmt * Storage.t  (** what the storage holds as the statement starts *)
  | After of stmt * Storage.t  (** as it ends, where it may have written there *)
  | Input of kernel_function * varinfo
  | Global of varinfo
  | Result of kernel_function
  | Whole of kernel_function
  | Deep of kernel_function
  | Callers of kernel_function

let key =
  let id = Kernel_function.get_id in
  function
  | Values s -> (0, s.sid, 0, None)
  | Addresses s -> (1, s.sid, 0, None)
  | Claims s -> (2, s.sid, 0, None)
  | Taken (s, next) -> (3, s.sid, next.sid, None)
  | Before (s, storage) -> (4, s.sid, 0, Some storage)
  | After (s, storage) -> (5, s.sid, 0, Some storage)
  | Input (kf, v) -> (6, id kf, v.vid, None)
  | Global v -> (7, v.vid, 0, None)
  | Result kf -> (8, id kf, 0, None)
  | Whole kf -> (9, id kf, 0, None)
  | Deep kf -> (10, id kf, 0, None)
  | Callers kf -> (11, id kf, 0, None)

type context = {
  control : stmt -> node list;
  input : kernel_function -> int -> varinfo option;  (** a parameter or a global, by its [vid] *)
  call_sites : kernel_function -> stmt list;
}

let owner = Kernel_function.find_englobing_kf
let may_write stmt storage = List.exists (Storage.overlap storage) (Storage.writes stmt)
let before stmt = List.map (fun storage -> Before (stmt, storage))

(* The last writes on each path to the statement, and whether a path from the function's start has none. *)
let last_writes stmt storage =
  let first = Kernel_function.find_first_stmt (owner stmt) and seen = Hashtbl.create 16 in
  let rec search writes from_start = function
    | [] -> (List.sort Cil_datatype.Stmt.compare writes, from_start)
    | s :: rest when Hashtbl.mem seen s.sid -> search writes from_start rest
    | s :: rest ->
      Hashtbl.add seen s.sid ();
      if may_write s storage then search (s :: writes) from_start rest
      else search writes (from_start || s == first) (List.rev_append s.preds rest)
  in
  search [] (stmt == first) stmt.preds

let after stmt storage =
  let assigned = Storage.assigned stmt and return = Kernel_function.find_return in
  let is_result = List.exists (Storage.overlap storage) (List.concat_map Storage.of_lval assigned) in
  let replaces = function Var v, NoOffset -> Storage.variable storage = Some v.vid | _ -> false in
  let of_callee kf =
    (if is_result then [ Values (return kf) ] else [])
    @ if List.exists (Storage.overlap storage) (Storage.written_below kf) then [ Before (return kf, storage) ] else []
  in
  (Values stmt :: List.concat_map of_callee (Storage.callees stmt))
  @ if List.exists replaces assigned then [] else [ Before (stmt, storage) ]

(* A pointer to a table leads to its initialiser. *)
let addressed_globals expressions =
  let of_exp e =
    match e.enode with
    | (AddrOf (Var v, _) | StartOf (Var v, _)) when Storage.is_user_global v -> Some (Global v)
    | _ -> None
  in
  List.filter_map of_exp expressions

(* What a callee reads feeds the call only where the caller may have written it. *)
let handed_to_callees stmt =
  let read = List.sort_uniq compare (Storage.lifetimes :: List.concat_map Storage.read_below (Storage.callees stmt)) in
  let is_written storage = fst (last_writes stmt storage) <> [] in
  if Option.is_some (Calls.of_stmt stmt) then before stmt (List.filter is_written read) else []

let accesses stmt =
  let rec has_index = function NoOffset -> false | Index _ -> true | Field (_, rest) -> has_index rest in
  List.filter (function Mem _, _ -> true | Var _, offset -> has_index offset) (Walk.lvalues (Walk.own stmt))

let annotations stmt : Walk.piece =
  Walk.annotations stmt

let spoken_of piece =
  let variables = Walk.logic_variables piece in
  let has_pointer = List.exists (fun v -> Scalars.holds_pointer v.vtype) variables in
  List.concat_map Storage.of_variable variables @ if has_pointer then [ Storage.any_pointee ] else []

let requires_on kf v =
  let names_it p = List.memq v (Walk.logic_variables (Walk.predicate p)) in
  List.sort compare (List.map Show.predicate (List.filter names_it (Funcs.preconditions kf)))

let describe context node : node Graph_digest.description =
  let made ?(text = []) ?(unordered = []) ordered : node Graph_digest.description =
    { text = String.concat "\n" text; ordered; unordered }
  in
  match node with
  | Values stmt ->
    made ~text:[ Statement_text.of_stmt stmt ]
      ~unordered:(context.control stmt @ handed_to_callees stmt)
      (before stmt (Storage.reads stmt) @ addressed_globals (Stmts.evaluated stmt))
  | Addresses stmt ->
    let lvals = accesses stmt in
    let computed = Walk.evaluated (Walk.all (List.map Walk.address lvals)) in
    let is_written lval = List.exists (Cil_datatype.LvalStructEq.equal lval) (Storage.assigned stmt) in
    let text lval = Statement_text.of_lval lval ^ string_of_bool (is_written lval) in
    made ~text:(List.map text lvals) ~unordered:(context.control stmt)
      (before stmt (Storage.lifetimes :: Storage.loaded_by computed))
  | Claims stmt ->
    let repeats = match stmt.skind with Loop _ -> List.concat_map context.control stmt.succs | _ -> [] in
    made ~unordered:(context.control stmt @ repeats) (before stmt (spoken_of (annotations stmt)))
  | Taken (branch, next) -> made ~text:[ Statement_text.of_edge branch next ] [ Values branch ]
  | Before (stmt, storage) ->
    let writes, from_start = last_writes stmt storage and kf = owner stmt in
    let input = if from_start then Option.bind (Storage.variable storage) (context.input kf) else None in
    made ~text:[ string_of_bool from_start ]
      (List.map (fun v -> Input (kf, v)) (Option.to_list input) @ List.map (fun s -> After (s, storage)) writes)
  | After (stmt, storage) -> made (after stmt storage)
  | Input (kf, v) when v.vglob -> made ~text:(requires_on kf v) [ Global v ]
  | Input (kf, v) -> made ~text:(string_of_int (Kernel_function.get_formal_position v kf) :: requires_on kf v) []
  | Global v -> made ~text:[ Statement_text.initial_value v ] []
  | Result kf ->
    let return = Kernel_function.find_return kf in
    made ~unordered:(before return (Storage.written_below kf)) [ Values return ]
  | Whole kf ->
    let written = List.map (fun property -> (Clause.describe property).text) (Clause.of_function kf) in
    made ~text:written (List.map (fun stmt -> Values stmt) (List.filter Acting_statements.is_one (Funcs.statements kf)))
  | Deep kf -> made (Whole kf :: List.map (fun f -> Deep f) (List.concat_map Storage.callees (Funcs.statements kf)))
  | Callers kf ->
    made ~unordered:(List.concat_map (fun s -> [ Values s; Callers (owner s) ]) (context.call_sites kf)) []

let context entry =
  let dependences = Kernel_function.Hashtbl.create 64 and globals = Hashtbl.create 64 and sites = Hashtbl.create 64 in
  let control stmt =
    let of_stmt = Kernel_function.Hashtbl.memo dependences (owner stmt) Control_dependence.of_function in
    List.map (fun (branch, next) -> Taken (branch, next)) (of_stmt stmt)
  in
  Globals.Vars.iter (fun v _ -> if Storage.is_user_global v then Hashtbl.replace globals v.vid v);
  let input kf vid =
    match List.find_opt (fun v -> v.vid = vid) (Kernel_function.get_formals kf) with
    | None -> Hashtbl.find_opt globals vid
    | formal -> formal
  in
  let called kf = List.concat_map Storage.callees (Funcs.statements kf) and id = Kernel_function.get_id in
  let note stmt = List.iter (fun callee -> Hashtbl.add sites (id callee) stmt) (Storage.callees stmt) in
  let running = List.concat (Basics.components ~key:id ~next:called (Option.to_list entry)) in
  List.iter note (List.concat_map Funcs.statements running);
  { control; input; call_sites = (fun kf -> Hashtbl.find_all sites (id kf)) }

let of_functions ?entry functions =
  let digest = Graph_digest.make ~key ~describe:(describe (context entry)) in
  let of_nodes nodes = Sha256.short 16 (String.concat "" (List.map digest nodes)) in
  (* A call through a pointer has become several statements with one number. *)
  let statement id parts =
    let each node = List.map node parts and callees = List.concat_map Storage.callees parts in
    let values = each (fun s -> Values s) in
    {
      id;
      place = Place.of_loc (Stmts.loc (List.hd parts));
      values = of_nodes values;
      addresses = of_nodes (each (fun s -> Addresses s));
      claims = of_nodes (each (fun s -> Claims s));
      deep = (if entry = None then "" else of_nodes (values @ List.map (fun kf -> Deep kf) callees));
      callees = List.map Funcs.name callees;
    }
  in
  let of_function kf =
    let parts = Hashtbl.create 64 in
    List.iter (fun stmt -> Option.iter (fun id -> Hashtbl.add parts id stmt) (Stmts.id stmt)) (Funcs.statements kf);
    let ids = List.sort_uniq compare (List.of_seq (Hashtbl.to_seq_keys parts)) in
    {
      name = Funcs.name kf;
      statements = List.map (fun id -> statement id (List.rev (Hashtbl.find_all parts id))) ids;
      result = of_nodes [ Result kf ];
      whole = of_nodes [ Whole kf ];
      callers = of_nodes [ Callers kf ];
    }
  in
  List.map of_function functions
