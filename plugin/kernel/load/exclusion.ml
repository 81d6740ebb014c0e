open Cabs
module Names = Set.Make (String)

let files = ref Names.empty
let dropped = Per_load.cell Names.empty
let external_definitions = Per_load.cell []
let called = Per_load.cell Names.empty
let named = Per_load.cell Names.empty
let set paths = files := Names.of_list paths

let reader =
  object (self)
    inherit Cabsvisit.nopCabsVisitor

    method! vexpr e =
      match e.expr_node with
      | CALL ({ expr_node = VARIABLE name; _ }, args, ghost_args) ->
        called := Names.add name !called;
        List.iter
          (fun e -> ignore (Cabsvisit.visitCabsExpression (self :> Cabsvisit.cabsVisitor) e))
          (args @ ghost_args);
        Cil.SkipChildren
      | _ -> Cil.DoChildren

    method! vvar name =
      named := Names.add name !named;
      name
  end

let apply ((path, definitions) : file) =
  let declare = function
    | FUNDEF (contract, (specifier, ((name, _, _, _) as declarator)), body, loc, last)
      when List.for_all (fun loc -> Names.mem (Compat.file_of_loc loc) !files) [ loc; last ] ->
      dropped := Names.add name !dropped;
      ignore (Cabsvisit.visitCabsBlock reader body);
      if not (List.exists (function SpecStorage STATIC -> true | _ -> false) specifier) then
        external_definitions := (name, loc) :: !external_definitions;
      let is_kept = function SpecInline -> false | _ -> true in
      DECDEF (contract, (List.filter is_kept specifier, [ (declarator, NO_INIT) ]), loc)
    | other -> other
  in
  (path, List.map (fun (ghost, definition) -> (ghost, declare definition)) definitions)

let functions () = Names.elements !dropped
let exported () = List.rev !external_definitions
let is_called name = Names.mem name !called
let is_named name = Names.mem name !named
