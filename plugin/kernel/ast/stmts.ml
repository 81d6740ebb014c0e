open Cil_types
module Table = Cil_datatype.Stmt.Hashtbl

type name = { id : int; key : string; alias : bool }
type index = { mutable newest_first : stmt list; mutable source_loops : stmt list; rank : string -> int }

let names : name Table.t = Table.create 256
let indexes : index Kernel_function.Hashtbl.t = Kernel_function.Hashtbl.create 64
let loc = Cil_datatype.Stmt.loc
let is_loop stmt = match stmt.skind with Loop _ -> true | _ -> false
let head = Stmt_heads.of_stmt

let index_of kf =
  match Kernel_function.Hashtbl.find_opt indexes kf with
  | Some index -> index
  | None ->
    let index = { newest_first = []; source_loops = []; rank = Basics.counter () } in
    Kernel_function.Hashtbl.add indexes kf index;
    index

let adopt kf stmt =
  let index = index_of kf and head = head stmt in
  let id = match index.newest_first with last :: _ -> (Table.find names last).id + 1 | [] -> 1 in
  Table.replace names stmt { id; key = Printf.sprintf "%s#%d" head (index.rank head); alias = false };
  index.newest_first <- stmt :: index.newest_first

let index_function kf =
  let statements = Walk.statements (Walk.body kf) in
  List.iter (adopt kf) statements;
  (index_of kf).source_loops <- List.filter is_loop statements

let index_all () =
  Table.reset names;
  Kernel_function.Hashtbl.reset indexes;
  Globals.Functions.iter (fun kf -> if Kernel_function.is_definition kf then index_function kf)

let alias stmt ~like =
  Option.iter (fun name -> Table.replace names stmt { name with alias = true }) (Table.find_opt names like)

let fresh ~like kind =
  let stmt = Cil.mkStmt ~ghost:like.ghost ~valid_sid:true kind in
  alias stmt ~like;
  stmt

let is_alias stmt = match Table.find_opt names stmt with Some name -> name.alias | None -> false
let id stmt = Option.map (fun name -> name.id) (Table.find_opt names stmt)
let all kf = List.rev (index_of kf).newest_first
let find kf wanted = List.find_opt (fun stmt -> id stmt = Some wanted) (index_of kf).newest_first
let loops kf = (index_of kf).source_loops
let key stmt = match Table.find_opt names stmt with Some name -> name.key | None -> head stmt

(* WP and Eva read a function from its automaton and its order of statements, which the kernel never updates. *)
let forget_automata () =
  List.iter
    (fun name -> (State.private_ops (State.get name)).clear (Project.current ()))
    [ "Interpreted_automata.AutomatonState"; "Dataflow2.Ordered_stmt" ]

let rebuild_cfg kf =
  let definition = Kernel_function.get_definition kf in
  Cfg.clearCFGinfo ~clear_id:false definition;
  Cfg.cfgFun definition;
  Kernel_function.clear_sid_info ();
  forget_automata ()

let evaluated stmt = Walk.evaluated (Walk.own stmt)

let loaded stmt =
  let is_function e = match Compat.shape (Cil.typeOf e) with Fun _ -> true | _ -> false in
  List.filter_map
    (fun e -> match e.enode with Lval lval when not (is_function e) -> Some lval | _ -> None)
    (evaluated stmt)

let reachable ?(stops = fun _ -> false) =
  Basics.reachable ~key:(fun stmt -> stmt.sid) ~next:(fun stmt -> if stops stmt then [] else stmt.succs)

let in_turn loop =
  let module Set = Cil_datatype.Stmt.Set in
  let body stmt = Walk.statements (Walk.stmt stmt) in
  let stops other = other != loop && is_loop other && List.memq loop (body other) in
  let earlier = Basics.reachable ~key:(fun s -> s.sid) ~next:(fun s -> if stops s then [] else s.preds) [ loop ] in
  let outside = Set.diff (Set.of_list earlier) (Set.of_list (body loop)) in
  body loop @ List.filter (fun stmt -> Set.mem stmt outside && not (stops stmt)) (reachable ~stops [ loop ])

let rewrite visitor stmt =
  match stmt.skind with
  | Instr instr -> stmt.skind <- Instr (List.hd (Cil.visitCilInstr visitor instr))
  | If (test, yes, no, loc) -> stmt.skind <- If (Cil.visitCilExpr visitor test, yes, no, loc)
  | Switch (value, body, cases, loc) -> stmt.skind <- Switch (Cil.visitCilExpr visitor value, body, cases, loc)
  | _ -> ()

let surround kf around =
  let in_block block = block.bstmts <- List.concat_map around block.bstmts in
  let extended ((stmt, _, _, _, _) as part) =
    List.map (fun other -> if other == stmt then part else (other, [], [], [], [])) (around stmt)
  in
  let inside stmt =
    match stmt.skind with
    | Block block | Loop (_, block, _, _, _) | Switch (_, block, _, _) -> in_block block
    | If (_, yes, no, _) -> List.iter in_block [ yes; no ]
    | UnspecifiedSequence parts -> stmt.skind <- UnspecifiedSequence (List.concat_map extended parts)
    | _ -> ()
  in
  let statements = Walk.statements (Walk.body kf) in
  in_block (Kernel_function.get_definition kf).sbody;
  List.iter inside statements;
  rebuild_cfg kf

let insert_after kf added = surround kf (fun stmt -> stmt :: added stmt)
let insert_before kf added = surround kf (fun stmt -> added stmt @ [ stmt ])
