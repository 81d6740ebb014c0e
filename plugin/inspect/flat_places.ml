let rec apply : Wire.t -> Wire.t = function
  | `List items -> `List (List.map apply items)
  | `Assoc members ->
    `Assoc
      (List.concat_map (function "place", `Assoc place -> place | key, value -> [ (key, apply value) ]) members)
  | other -> other
