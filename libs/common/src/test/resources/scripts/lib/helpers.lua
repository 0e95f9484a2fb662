local function twice(number)
  return number * 2
end
