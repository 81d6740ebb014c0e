open Cil_types

let is_assertion stmt = List.exists (fun kf -> Funcs.name kf = "__FC_assert") (Calls.targets stmt)

(* Statements are numbered by their [sid], and this stands for the function's end. *)
let the_end = -1

let successors statements =
  let next = Hashtbl.create 64 and may_end = Hashtbl.create 64 in
  let stops stmt = stmt.succs = [] || List.exists Funcs.never_returns (Calls.targets stmt) in
  let rec mark stmt =
    if not (Hashtbl.mem may_end stmt.sid) then (
      Hashtbl.add may_end stmt.sid ();
      List.iter mark stmt.preds)
  in
  List.iter mark (List.filter stops statements);
  let note stmt =
    let is_endless = match stmt.skind with Loop _ | Goto _ -> not (Hashtbl.mem may_end stmt.sid) | _ -> false in
    let onward = List.map (fun succ -> succ.sid) stmt.succs in
    Hashtbl.replace next stmt.sid
      (if stops stmt then [ the_end ] else if is_endless || is_assertion stmt then the_end :: onward else onward)
  in
  List.iter note statements;
  next

(* Cooper, Harvey and Kennedy's algorithm for immediate dominators, on the reversed graph. *)
let postdominators next =
  let previous = Hashtbl.create 64 and rank = Hashtbl.create 64 and order = ref [] and count = ref 0 in
  Hashtbl.iter (fun node -> List.iter (fun succ -> Hashtbl.add previous succ node)) next;
  let rec number node =
    if not (Hashtbl.mem rank node) then (
      Hashtbl.add rank node 0;
      List.iter number (Hashtbl.find_all previous node);
      incr count;
      Hashtbl.replace rank node !count;
      order := node :: !order)
  in
  number the_end;
  let parent = Hashtbl.create 64 in
  Hashtbl.add parent the_end the_end;
  let rec meet a b =
    if a = b then a
    else if Hashtbl.find rank a < Hashtbl.find rank b then meet (Hashtbl.find parent a) b
    else meet a (Hashtbl.find parent b)
  in
  let improve has_changed node =
    let known = List.filter (Hashtbl.mem parent) (Hashtbl.find next node) in
    let nearest = List.fold_left meet (List.hd known) known and before = Hashtbl.find_opt parent node in
    Hashtbl.replace parent node nearest;
    has_changed || before <> Some nearest
  in
  while List.fold_left improve false (List.tl !order) do () done;
  fun node -> Option.value (Hashtbl.find_opt parent node) ~default:the_end

let of_function kf =
  let statements = Funcs.statements kf and found = Hashtbl.create 64 in
  let next = successors statements in
  let parent = postdominators next in
  let rec climb ((branch, _) as edge) node =
    if node <> parent branch.sid && node <> the_end then (
      Hashtbl.add found node edge;
      climb edge (parent node))
  in
  let is_branch stmt = List.length (Hashtbl.find next stmt.sid) > 1 in
  let of_branch branch = List.iter (fun succ -> climb (branch, succ) succ.sid) branch.succs in
  List.iter of_branch (List.filter is_branch statements);
  fun stmt -> Hashtbl.find_all found stmt.sid
