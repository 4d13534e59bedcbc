import { goBack } from '../model/route.ts';
import { Button } from './button.tsx';
import { Icon } from './icon.tsx';

export function Back() {
  return (
    <Button class="quiet back" shortcut="Escape" onPress={goBack}>
      <Icon name="left" />
      Back
    </Button>
  );
}
