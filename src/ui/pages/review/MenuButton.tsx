import { Button, type ButtonProps } from "../../kit/Button.tsx";
import { Menu, type MenuProps } from "../../kit/Menu.tsx";
import { useMenu } from "../../kit/useMenu.ts";

interface MenuButtonProps extends Omit<ButtonProps, "onClick"> {
  /** Called only while it is open. */
  menu(): Pick<MenuProps, "items" | "note">;
}

export function MenuButton({ menu, ...button }: MenuButtonProps) {
  const { anchor, opener, closeMenu } = useMenu();
  return (
    <>
      <Button {...button} {...opener} />
      {anchor && <Menu anchor={anchor} label={button.label} {...menu()} onClose={closeMenu} />}
    </>
  );
}
