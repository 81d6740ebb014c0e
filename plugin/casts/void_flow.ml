open Cil_types

type source = Object of typ | Text | Number

type t = {
  mutable parent : t option;
  mutable uses : typ list;
  mutable sources : source list;
  mutable stray : source list;  (** those that no function's code can be blamed for *)
  mutable is_compared : bool;
}

type place =
  | Variable of int
  | Member of int * string
  | Bound of int
  | Result of int
  | Call of int
  | Cast of int
  | Boxed

let places : (place, t) Hashtbl.t = Hashtbl.create 64
let fresh () = { parent = None; uses = []; sources = []; stray = []; is_compared = false }
let rec root c = match c.parent with Some parent -> root parent | None -> c

let at place =
  if not (Hashtbl.mem places place) then Hashtbl.add places place (fresh ());
  root (Hashtbl.find places place)

let same_source a b =
  match (a, b) with Object a, Object b -> Layout.same a b | Text, Text | Number, Number -> true | _ -> false

let added same known more =
  List.fold_left (fun all x -> if List.exists (same x) all then all else all @ [ x ]) known more

let join a b =
  let a = root a and b = root b in
  if a != b then (
    b.parent <- Some a;
    a.uses <- added Layout.same a.uses b.uses;
    a.sources <- added same_source a.sources b.sources;
    a.stray <- added same_source a.stray b.stray;
    a.is_compared <- a.is_compared || b.is_compared)

let join_all classes =
  let all = fresh () in
  List.iter (fun c -> join c all) classes;
  root all

let is_void_pointer = Layout.is_void_pointer
let is_null = Layout.is_null
let is_null_term t =
  match (Formula.bare t).term_node with Tnull -> true | _ -> Formula.constant (Formula.bare t) = Some Z.zero

let rec c_type = function
  | Ctype typ -> Some typ
  | Ltype ({ lt_def = Some (LTsyn other); _ }, []) | Ltype (_, [ other ]) -> c_type other
  | _ -> None

let has_class t = Option.fold ~none:false ~some:Layout.reaches_void (c_type t.term_type)

let source_of_type typ =
  match Layout.target typ with
  | Some target -> if Layout.is_void target then None else Some (Object target)
  | None -> Some Number

let source_of_exp e =
  if is_null e then None else if Compat.is_string_literal e then Some Text else source_of_type (Cil.typeOf e)

let source_of_term t =
  if is_null_term t then None
  else match c_type t.term_type with Some typ -> source_of_type typ | None -> Some Number

let made_from ?(is_stray = false) source =
  let sources = Option.to_list source in
  { (fresh ()) with sources; stray = (if is_stray then sources else []) }

(* A place has one class for all the [void *] behind it. Those behind a [void *] share the class [Boxed]. *)
let variable v = at (Variable v.vid)
let member f = at (Member (f.fcomp.ckey, f.fname))

let rec last_member found = function
  | NoOffset -> found
  | Field (f, rest) -> last_member (Some f) rest
  | Index (_, rest) -> last_member found rest

let rec last_term_member found = function
  | TNoOffset -> found
  | TField (f, rest) -> last_term_member (Some f) rest
  | TIndex (_, rest) | TModel (_, rest) -> last_term_member found rest

let with_source c source =
  join c (made_from source);
  root c

(* Terms have no numbers. *)
let term_casts = ref []

let term_cast t =
  if not (List.mem_assq t !term_casts) then term_casts := (t, fresh ()) :: !term_casts;
  List.assq t !term_casts

let converted ~from target inner entering =
  if is_void_pointer target && not (is_void_pointer from) then entering ()
  else if is_void_pointer target = is_void_pointer from && Layout.reaches_void from then inner ()
  else at Boxed

let rec exp e =
  match e.enode with
  | Lval lv | AddrOf lv | StartOf lv -> lval lv
  | BinOp (_, pointer, _, _) -> exp pointer
  | CastE (_, inner) when is_null inner -> fresh ()
  | CastE (target, inner) ->
    let entering () = with_source (at (Cast e.eid)) (source_of_exp inner) in
    converted ~from:(Cil.typeOf inner) target (fun () -> exp inner) entering
  | _ -> fresh ()

and lval (host, offset) =
  match (last_member None offset, host) with
  | Some f, _ -> member f
  | None, Var v -> variable v
  | None, Mem address -> exp address

let logic_variable lv = match lv.lv_origin with Some v -> variable v | None -> at (Bound lv.lv_id)
let result kf = at (Result (Kernel_function.get_id kf))

let rec term kf t =
  match (t.term_node, Compat.cast_operand t) with
  | (TLval (host, offset) | TAddrOf (host, offset) | TStartOf (host, offset)), _ -> (
      match (last_term_member None offset, host) with
      | Some f, _ -> member f
      | None, TVar lv -> logic_variable lv
      | None, TResult _ -> Option.fold ~none:(fresh ()) ~some:result kf
      | None, TMem address -> term kf address)
  | (Tat (inner, _) | TBinOp (_, inner, _) | Tlet (_, inner)), _ -> term kf inner
  | Tapp (info, _, _), _ when info.l_tparams = [] -> logic_variable info.l_var_info
  | _, Some inner when is_null_term inner -> fresh ()
  | _, Some inner ->
    let typ t = Option.value (c_type t.term_type) ~default:Compat.int_type in
    let entering () = with_source (term_cast t) (source_of_term inner) in
    converted ~from:(typ inner) (typ t) (fun () -> term kf inner) entering
  | _ -> join_all (List.map (term kf) (List.filter has_class (List.tl (Walk.terms (Walk.term t)))))

let use c typ = join c { (fresh ()) with uses = [ typ ] }

(* [inner] is the class of the operand, if it has one. *)
let note_conversion ~from target inner =
  match Layout.target target with
  | Some wanted when is_void_pointer from && not (Layout.is_void wanted) -> use (inner ()) wanted
  | _ when Layout.reaches_void from && is_void_pointer target && not (is_void_pointer from) ->
    join (inner ()) (at Boxed)
  | _ -> ()

let flow ~from target inner into =
  note_conversion ~from target inner;
  if Layout.reaches_void target then
    join (into ()) (converted ~from target inner (fun () -> made_from (source_of_type from)))

let assign into e = if Layout.reaches_void (Cil.typeOf e) then join (into ()) (exp e)
let compare_all classes = (join_all classes).is_compared <- true

let note_exp e =
  match e.enode with
  | CastE (target, inner) when not (is_null inner) ->
    note_conversion ~from:(Cil.typeOf inner) target (fun () -> exp inner)
  | BinOp (op, a, b, _) when Layout.reaches_void (Cil.typeOf a) ->
    (* GNU C steps a [void *] by bytes. *)
    if List.mem op [ PlusPI; MinusPI; MinusPP ] && is_void_pointer (Cil.typeOf a) then
      use (exp a) (Layout.integer IChar);
    if Layout.reaches_void (Cil.typeOf b) && not (is_null a || is_null b) then compare_all [ exp a; exp b ]
  | _ -> ()

let rec original_source e =
  match e.enode with
  | CastE (target, inner) when is_void_pointer target -> original_source inner
  | _ -> source_of_exp e

let rec initialise ~is_stray into = function
  | SingleInit e ->
    assign into e;
    if is_stray && is_void_pointer (Cil.typeOf e) then join (into ()) (made_from ~is_stray (original_source e))
  | CompoundInit (_, parts) ->
    let of_part (offset, part) =
      initialise ~is_stray
        (fun () -> match last_member None offset with Some f -> member f | None -> into ())
        part
    in
    List.iter of_part parts

let call_result stmt =
  match Calls.targets stmt with
  | [ callee ] when not (Funcs.is_libc callee) -> result callee
  | _ -> at (Call stmt.sid)

let note_call stmt (call : Compat.call) =
  let args = List.filter (fun e -> Layout.reaches_void (Cil.typeOf e)) call.args in
  let returned =
    match call.callee with
    | Direct f -> Cil.getReturnType f.vtype
    | Indirect pointer ->
      Option.fold ~none:Compat.void_type ~some:Cil.getReturnType (Layout.target (Cil.typeOf pointer))
  in
  let into target =
    flow ~from:returned (Cil.typeOfLval target) (fun () -> call_result stmt) (fun () -> lval target);
    (* With no body to read, the result may be any of the arguments. *)
    if Layout.reaches_void returned && not (List.exists Funcs.is_user_code (Calls.targets stmt)) then
      List.iter (assign (fun () -> call_result stmt)) args
  in
  let pass callee =
    let give i formal = Option.iter (assign (fun () -> variable formal)) (List.nth_opt call.args i) in
    if not (Funcs.is_libc callee) then List.iteri give (Kernel_function.get_formals callee)
  in
  Option.iter into call.result;
  List.iter pass (Calls.targets stmt)

let note_stmt kf stmt =
  List.iter note_exp (Stmts.evaluated stmt);
  match (stmt.skind, Calls.of_stmt stmt) with
  | _, Some call -> note_call stmt call
  | Instr (Set (target, e, _)), _ -> assign (fun () -> lval target) e
  | Instr (Local_init (v, AssignInit init, _)), _ -> initialise ~is_stray:false (fun () -> variable v) init
  | Return (Some e, _), _ -> assign (fun () -> result kf) e
  | _ -> ()

let note_logic kf piece =
  let classes terms = List.map (term kf) (List.filter has_class terms) in
  let relate terms =
    match classes (List.filter (fun t -> not (is_null_term t)) terms) with
    | _ :: _ :: _ as all -> compare_all all
    | _ -> ()
  in
  let define info =
    match info.l_body with
    | LBterm body -> List.iter (join (logic_variable info.l_var_info)) (classes [ body ])
    | _ -> ()
  in
  let apply info args =
    define info;
    if info.l_tparams <> [] || List.length args <> List.length info.l_profile then relate args
    else List.iter2 (fun formal arg -> List.iter (join (logic_variable formal)) (classes [ arg ])) info.l_profile args
  in
  let in_term t =
    match (t.term_node, Compat.cast_operand t) with
    | _, Some inner -> (
        match (c_type inner.term_type, c_type t.term_type) with
        | _, Some target when is_void_pointer target && Option.is_none kf ->
          join (term kf t) (made_from ~is_stray:true (source_of_term inner))
        | Some from, Some target when not (is_null_term inner) ->
          note_conversion ~from target (fun () -> term kf inner)
        | _ -> ())
    | TBinOp (_, a, b), _ -> relate [ a; b ]
    | Tapp (info, _, args), _ -> apply info args
    | Tlet (info, _), _ -> define info
    | TUpdate (_, offset, value), _ ->
      List.iter
        (join (Option.fold ~none:(at Boxed) ~some:member (last_term_member None offset)))
        (classes [ value ])
    | _ -> ()
  in
  let in_predicate p =
    match p.pred_content with
    | Prel (_, a, b) -> relate [ a; b ]
    | Papp (info, _, args) -> apply info args
    | Plet (info, _) -> define info
    | _ -> ()
  in
  List.iter in_term (Walk.terms piece);
  List.iter in_predicate (Walk.predicates piece)

let note_program () =
  let note_function kf =
    List.iter (note_stmt kf) (if Funcs.is_user_code kf then Funcs.statements kf else []);
    note_logic (Some kf) (Uses.whole kf)
  in
  let note_variable v _ =
    let note init =
      initialise ~is_stray:true (fun () -> variable v) init;
      List.iter (fun e -> List.iter note_exp (Walk.evaluated (Walk.exp e))) (Walk.initial_values init);
      init
    in
    Compat.map_initializer note { init = (Uses.initializer_of v).init }
  in
  let functions = Calls.closure (Funcs.user_code ()) in
  let logic = (Uses.of_functions functions).logic in
  List.iter note_function functions;
  Globals.Vars.iter_in_file_order note_variable;
  List.iter (fun a -> note_logic None (Walk.global_annotations [ a ])) (Funcs.user_annotations ());
  List.iter (fun info -> note_logic None (Walk.definitions [ info ])) logic

let analysed = ref None
let forget () = analysed := None

let after_analysis find x =
  if not (Option.fold ~none:false ~some:(( == ) (Ast.get ())) !analysed) then (
    Hashtbl.reset places;
    term_casts := [];
    note_program ();
    analysed := Some (Ast.get ()));
  find x

let of_exp = after_analysis exp
let of_term kf = after_analysis (term kf)
let of_lval = after_analysis lval
let of_variable = after_analysis variable
let of_return = after_analysis result
let of_result = after_analysis call_result
let uses c = (root c).uses

(* Nothing writes a literal, so its bytes read alike each time at any character type. *)
let suits source typ =
  match (source, Compat.shape typ) with
  | Object whole, _ -> Layout.holds whole typ
  | Text, Int (IChar | ISChar | IUChar) -> true
  | (Text | Number), _ -> false

let fits c typ = List.for_all (Layout.same typ) (uses c) && List.for_all (fun s -> suits s typ) (root c).sources

let admits c source =
  let c = root c in
  let agrees other =
    match (source, other) with
    | Object a, Object b -> Layout.holds a b || Layout.holds b a
    | Object typ, Text | Text, Object typ -> suits Text typ
    | _ -> same_source source other
  in
  if List.length c.uses = 0 then (not c.is_compared) || List.for_all agrees c.sources
  else List.for_all (suits source) c.uses

let sole_use c =
  match uses c with [ typ ] when List.for_all (fun s -> suits s typ) (root c).stray -> Some typ | _ -> None

let rec pointee e =
  match (e.enode, Layout.target (Cil.typeOf e)) with
  | _, None -> None
  | _, Some target when not (Layout.is_void target) -> Some target
  | CastE (_, inner), _ -> pointee inner
  | _ -> (
      let c = root (of_exp e) in
      match (c.uses, c.sources) with [], Object typ :: _ when fits c typ -> Some typ | _ -> sole_use c)
