open Cil_types

let unsupported why = raise (Sym.Unsupported why)
let zero = Sym.int 0

let oblige (setting : Run_log.setting) known goal =
  setting.log.obligations <-
    List.rev_map (fun goal -> { Run_log.goal; known }) (Sym.conjuncts goal) @ setting.log.obligations

let access (setting : Run_log.setting) reached ~is_write (region : Route.region) =
  if region.sort <> Flag then oblige setting reached (Sym.valid ~write:is_write region.loc);
  setting.log.accesses <- { region; is_write; reached } :: setting.log.accesses

let fits kind value = Sym.between (Num (fst (Sym.limits kind))) value (Num (snd (Sym.limits kind)))

let wrapped (route : Route.route) kind value =
  if Oracle.proves route.facts (fits kind value) then value else Sym.wrap kind value

let convert route ~from typ (value : Sym.t) : Sym.t =
  let widens a b =
    Z.leq (fst (Sym.limits b)) (fst (Sym.limits a)) && Z.leq (snd (Sym.limits a)) (snd (Sym.limits b))
  in
  let target typ = match Compat.shape typ with Ptr target -> Compat.shape target | other -> other in
  match (C_types.sort from, C_types.sort typ) with
  | Some (Integer a), Some (Integer b) -> if widens a b then value else wrapped route b value
  | Some (Integer _), Some Pointer when value = zero -> Null
  | Some Pointer, Some Pointer -> (
      match (target from, target typ) with
      | Int a, Int b when Cil.bitsSizeOfInt a = Cil.bitsSizeOfInt b -> value
      | Comp a, Comp b when a.ckey = b.ckey -> value
      | Ptr _, Ptr _ | Array _, Array _ | Enum _, Enum _ | _, Void -> value
      | _ -> if value = Null then value else unsupported "it casts a pointer to another type")
  | Some _, Some _ -> unsupported "it converts between pointers and integers"
  | _ -> value

let rec location setting route (host, offset) =
  let rec steps loc typ = function
    | NoOffset -> loc
    | Field (f, rest) -> steps (Sym.extend loc [ C_types.field f ]) f.ftype rest
    | Index (i, rest) ->
      let cell = match Compat.shape typ with Array (cell, _) -> cell | _ -> typ in
      steps (Sym.extend loc [ C_types.index typ (value setting route i) ]) cell rest
  in
  match host with
  | Var v -> steps (C_types.variable v) v.vtype offset
  | Mem pointer -> steps (target setting route pointer) (Cil.typeOfLval (host, NoOffset)) offset

and target setting route pointer =
  match value setting route pointer with
  | Sym.Ite _ -> unsupported "it goes through a pointer whose target depends on a callee's choice"
  | address -> Sym.deref address

and arithmetic setting route typ result =
  match C_types.sort typ with
  | Some (Integer kind) when Cil.isSigned kind ->
    oblige setting route (fits kind result);
    result
  | Some (Integer kind) -> wrapped route kind result
  | _ -> result

and binary setting route operator a b typ =
  let x = value setting route a and y = value setting route b in
  let checked = arithmetic setting route typ and require = oblige setting route in
  let shift name =
    require (Sym.between zero y (Sym.int (Cil.bitsSizeOf typ - 1)));
    if name = "<<" then require (Sym.le zero x);
    Sym.op name x y
  in
  let divide name =
    require (Sym.ne y zero);
    (match C_types.sort typ with
     | Some (Integer kind) when Cil.isSigned kind ->
       require (Sym.disj [ Sym.ne x (Num (fst (Sym.limits kind))); Sym.ne y (Sym.int (-1)) ])
     | _ -> ());
    Sym.op name x y
  in
  match operator with
  | PlusA -> checked (Sym.add x y)
  | MinusA -> checked (Sym.sub x y)
  | Mult -> checked (Sym.mul x y)
  | Div -> divide "/"
  | Mod -> divide "%"
  | Shiftlt -> checked (shift "<<")
  | Shiftrt -> shift ">>"
  | BAnd -> Sym.op "&" x y
  | BOr -> Sym.op "|" x y
  | BXor -> Sym.op "^" x y
  | PlusPI -> Sym.address (Sym.shift (Sym.deref x) y)
  | MinusPI -> Sym.address (Sym.shift (Sym.deref x) (Sym.neg y))
  | _ -> Sym.distance x y

and value setting (route : Route.route) e : Sym.t =
  ignore (C_types.sort (Cil.typeOf e));
  match e.enode with
  | Lval lval -> (
      match C_types.sort (Cil.typeOf e) with
      | Some sort ->
        let loc = location setting route lval in
        access setting route ~is_write:false { loc; sort };
        Bounds.simplify route.facts (Route.read route loc sort)
      | None -> unsupported "it uses a function or a structure as a value")
  | UnOp (Neg, a, typ) -> arithmetic setting route typ (Sym.neg (value setting route a))
  | UnOp (BNot, a, typ) -> (
      match C_types.sort typ with
      | Some (Integer kind) when not (Cil.isSigned kind) ->
        Sym.sub (Num (snd (Sym.limits kind))) (value setting route a)
      | _ -> Sym.sub (Sym.int (-1)) (value setting route a))
  | UnOp (LNot, _, _) | BinOp ((Lt | Gt | Le | Ge | Eq | Ne | LAnd | LOr), _, _, _) ->
    Sym.ite (condition setting route e) (Sym.int 1) zero
  | BinOp (operator, a, b, typ) -> binary setting route operator a b typ
  | CastE (typ, a) -> convert route ~from:(Cil.typeOf a) typ (value setting route a)
  | AddrOf lval -> Sym.address (location setting route lval)
  | StartOf lval ->
    Sym.address (Sym.extend (location setting route lval) [ C_types.index (Cil.typeOfLval lval) zero ])
  (* What is left is a constant, or a string literal, of which nothing is known. *)
  | _ -> (
      match Cil.constFoldToInt e with
      | Some n -> Num n
      | None -> Read (Sym.fresh (), { root = Returned; path = [] }, Pointer))

and condition setting route e =
  let is_pointer e = C_types.sort (Cil.typeOf e) = Some Pointer in
  (* The kernel compares pointers as integers. *)
  let operand e = match e.enode with CastE (_, inner) when is_pointer inner -> inner | _ -> e in
  let pointer e = match value setting route e with Sym.Num _ -> Sym.Null | address -> address in
  match e.enode with
  | UnOp (LNot, a, _) -> Sym.not_ (condition setting route a)
  | BinOp (LAnd, a, b, _) -> Sym.conj [ condition setting route a; condition setting route b ]
  | BinOp (LOr, a, b, _) -> Sym.disj [ condition setting route a; condition setting route b ]
  | BinOp (((Lt | Gt | Le | Ge | Eq | Ne) as operator), a, b, _) -> (
      let on_pointers = is_pointer (operand a) || is_pointer (operand b) in
      let x, y =
        if on_pointers then (pointer (operand a), pointer (operand b))
        else (value setting route a, value setting route b)
      in
      let low, high = if on_pointers then (Sym.distance x y, zero) else (x, y) in
      match operator with
      | Lt -> Sym.lt low high
      | Gt -> Sym.lt high low
      | Le -> Sym.le low high
      | Ge -> Sym.le high low
      | _ ->
        let equal = if on_pointers then Sym.same x y else Sym.eq x y in
        if operator = Eq then equal else Sym.not_ equal)
  | _ ->
    if is_pointer e then Sym.not_ (Sym.same (value setting route e) Null) else Sym.ne (value setting route e) zero

let argument setting route e : Run_log.argument =
  match (C_types.sort (Cil.typeOf e), e.enode) with
  | None, Lval lval ->
    let loc = location setting route lval in
    List.iter (access setting route ~is_write:false) (C_types.leaves loc (Cil.typeOf e));
    Object loc
  | _ -> Value (value setting route e)

let write_overlapping (setting : Run_log.setting) route (region : Route.region) value =
  let partner (a, b) =
    if Route.family a = Route.family region then Some b
    else if Route.family b = Route.family region then Some a
    else None
  in
  let update route (other : Route.region) =
    Route.write_family route other (fun cell ->
        let loc = Sym.with_indices other.loc cell in
        Sym.ite (Sym.same (Sym.address region.loc) (Sym.address loc)) value (Route.read route loc other.sort))
  in
  List.fold_left update route (Basics.unique_by Route.family (List.filter_map partner setting.overlapping))

let write_region setting route (region : Route.region) values =
  let set route (region : Route.region) values =
    access setting route ~is_write:true region;
    if Route.is_one_cell region then
      let value = values (Sym.indices region.loc) in
      write_overlapping setting (Route.write route region.loc region.sort value) region value
    else
      Route.write_family route region (fun cell ->
          Sym.ite (Route.contains region cell) (values cell)
            (Route.read route (Sym.with_indices region.loc cell) region.sort))
  in
  let route = set route region values in
  if Run_log.tracks_initialisation setting region.loc.root then
    set route { region with sort = Flag } (fun _ -> Bool true)
  else route

let store setting route (loc : Sym.loc) typ (source : Run_log.argument) =
  let rec drop n items = if n = 0 then items else drop (n - 1) (List.tl items) in
  let copy written (region : Route.region) =
    write_region setting written region (fun cell ->
        match source with
        | Value value -> value
        | Object from ->
          Route.read route
            (Sym.extend from (drop (List.length loc.path) (Sym.with_indices region.loc cell).path))
            region.sort)
  in
  List.fold_left copy route (C_types.leaves loc typ)

let rec initialise setting route loc typ = function
  | SingleInit e -> store setting route loc typ (argument setting route e)
  | CompoundInit (_, parts) ->
    let clear route (region : Route.region) =
      write_region setting route region (fun _ -> if region.sort = Pointer then Null else zero)
    in
    let part route (offset, init) =
      match (offset, Compat.shape typ) with
      | Field (f, NoOffset), _ -> initialise setting route (Sym.extend loc [ C_types.field f ]) f.ftype init
      | Index (i, NoOffset), Array (cell, _) ->
        initialise setting route (Sym.extend loc [ C_types.index typ (value setting route i) ]) cell init
      | _ -> route
    in
    List.fold_left part (List.fold_left clear route (C_types.leaves loc typ)) parts
